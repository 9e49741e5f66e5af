"""The words of each language, and Korean particles."""
