"""What people read: numbers and lists as text, faults and notes, and the page in each language."""
