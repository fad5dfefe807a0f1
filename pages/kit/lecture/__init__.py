"""What every page needs for lectures: Add to my lecture, and showing a page as an entry of a lecture.

The page /lecture itself is in pages/topics/lecture/. The file format and the marking are in recsys_core/lecture/.
"""
