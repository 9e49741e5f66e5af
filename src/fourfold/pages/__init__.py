"""The page vocabulary, and a page from its template to a document that either format can emit."""
