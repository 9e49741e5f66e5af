"""The matrix, the definitions of the metrics, and exact numbers. Standard library only."""
