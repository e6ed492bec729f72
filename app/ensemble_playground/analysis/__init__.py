"""What can be measured on fitted panels. Each view of the page has a module here."""
