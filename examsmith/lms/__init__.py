"""Our problems inside an LMS: question banks to import, its downloads to grade, and the LTI tool."""
