"""The lesson editor's widgets. They show a draft, and say what the user wants changed."""
