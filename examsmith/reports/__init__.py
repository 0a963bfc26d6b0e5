"""An exam's coverage table, and the report on its results that a university files (试卷分析报告).

The report is made in three steps. `analysis` works out the figures, as a `Report`. `layout` words them as a `Document`
of paragraphs and tables. Then `pages` writes that as HTML or Word, and `workbook` writes it for Excel.
"""
