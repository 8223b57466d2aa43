"""What is shown of a design: its report, in each form, and its picture."""
