# Finds the optional engines.
