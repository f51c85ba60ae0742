//! Extension fields, and isogenies whose kernel points lie in them.
