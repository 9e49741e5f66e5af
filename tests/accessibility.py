"""Runs axe on the page that a tab has open."""

from axe_playwright_python.base import AXE_SCRIPT

AXE = """async (options, elements = document) =>
    (await axe.run(elements, { ...options, resultTypes: ["violations"], preload: false })).violations.map(
        ({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)} ${nodes[0].failureSummary}`)"""
OF_COLOUR = ["color-contrast", "link-in-text-block"]
ALL_BUT_CONTRAST = {"rules": {"color-contrast": {"enabled": False}}}
# The rules of colour are most of axe's time, and give the same for all text of one style in the same surroundings.
# So they are run once for each such style, and sessionStorage lists those that earlier pages had.
COLOURS = """async (rules) => {
    const measured = new Set(JSON.parse(sessionStorage.styles ?? "[]"));
    const behind = new Map([[null, ""]]);
    const backgrounds = (element) => {
        if (!behind.has(element)) {
            const { backgroundColor, opacity } = getComputedStyle(element);
            const own = backgroundColor === "rgba(0, 0, 0, 0)" && opacity === "1" ? "" : backgroundColor + opacity;
            behind.set(element, backgrounds(element.parentElement) + own);
        }
        return behind.get(element);
    };
    const look = (element) => {
        const { color, fontSize, fontWeight, textDecorationLine } = getComputedStyle(element);
        return [element.tagName, element.className, color, fontSize, fontWeight, textDecorationLine];
    };
    const hasText = ({ childNodes }) =>
        [...childNodes].some((node) => node instanceof Text && /[\\d\\p{L}]/u.test(node.data));
    const samples = [...document.body.querySelectorAll("*")].filter((element) => {
        if (!(hasText(element) || element.matches("input, a")) || !element.checkVisibility()) return false;
        const around = element.matches("a") ? [look(element.parentElement), hasText(element.parentElement)] : [];
        const style = [look(element), around, backgrounds(element)].join();
        return !measured.has(style) && measured.add(style);
    });
    sessionStorage.styles = JSON.stringify([...measured]);
    return samples.length ? (AXE)({ runOnly: rules }, samples) : [];
}""".replace("AXE", AXE)
# axe does not judge text over a gradient, such as the shadow of a box that scrolls.
NO_SHADOWS = "pre, .table, .math { background-image: none !important }"


def load_axe(page):
    page.evaluate(AXE_SCRIPT)
    page.add_style_tag(content=NO_SHADOWS)


def violations(page):
    """Of every rule, as the page now stands."""
    return page.evaluate(AXE, ALL_BUT_CONTRAST) + page.evaluate(COLOURS, ["color-contrast"])


def violations_of_colour(page):
    """All that another theme can add."""
    return page.evaluate(COLOURS, OF_COLOUR)
