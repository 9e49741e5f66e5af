"""course.yaml, the scenarios, the theme and the tree of pages."""
