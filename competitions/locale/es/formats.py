"""Scores, formulas and files of predictions use a decimal point, so every other number does too."""

DECIMAL_SEPARATOR = "."
