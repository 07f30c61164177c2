"""The rule language of the heuristic baseline. Rules are parsed into data, never run as code."""
