"""The maths. Each mechanic stands alone, knows no arena, and takes and gives arrays."""
