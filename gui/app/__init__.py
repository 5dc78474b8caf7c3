"""Starting the program, and the main window."""
