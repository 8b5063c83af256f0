"""The statistical methods behind the public calls. docs/intervals.md cites each one.

A unit is a row, or a group of rows that are alike. ``units`` numbers each row's unit from 0, and
``alpha`` is one minus the confidence level.
"""
