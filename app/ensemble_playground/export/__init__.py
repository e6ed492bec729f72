"""An experiment, in forms that leave the playground: a Python script, and CSV files."""

from .script import python_script
from .tables import csv_text, data_csv, results_csv

__all__ = ["csv_text", "data_csv", "python_script", "results_csv"]
