"""Replaces PyInstaller's own, which adds a thousand locales to be unpacked at every start."""

from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

from nodice import i18n

_LANGUAGES = {"root", *(code.partition("-")[0] for code in i18n.codes())}

datas = [
    (source, folder)
    for source, folder in collect_data_files("babel")
    if "locale-data" not in folder or Path(source).stem.partition("_")[0] in _LANGUAGES
]
# Its data files are pickles, which name these.
hiddenimports = ["babel.dates", "babel.localedata", "babel.numbers", "babel.plural"]
