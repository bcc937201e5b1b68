"""A fête: several games under one programme."""
