"""Rows in; counts and curves out. scikit-learn is imported only here."""
