"""xCLiMF (Shi, Karatzoglou, Baltrunas, Larson and Hanjalic, RecSys 2013), and our repaired objective."""
