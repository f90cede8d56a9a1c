"""Characters and monsters of D&D fifth edition.

`abilities`, `attacks`, `casting`, `defences`, `features` and `stat_block` serve every format. Each
of the others reads one.
"""
