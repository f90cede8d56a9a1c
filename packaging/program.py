"""Where the single program starts."""

import sys

from nodice.workers import work_if_asked

if __name__ == "__main__":
    work_if_asked()
    if sys.argv[1:]:
        from nodice.cli import main

        main()
    else:
        from nodice.cli.double_click import double_click

        double_click()
