"""A figure's description in; bytes out. matplotlib is imported only here."""
