//! Jolly Jumpers (UVa 10038).
