"""One way to make a roll, with cards or with dice. `pipeline.py` names its five steps."""
