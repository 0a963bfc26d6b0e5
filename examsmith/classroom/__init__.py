"""What the web app does with its database, apart from any page: accounts, exams, answers and marks."""
