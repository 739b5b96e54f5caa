//! A recorded range as a file for another program.
