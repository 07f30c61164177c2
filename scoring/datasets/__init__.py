"""From a labelled table to the files of a fair competition."""
