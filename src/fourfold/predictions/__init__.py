"""Rows in; counts and curves out. pandas and scikit-learn are imported only here."""
