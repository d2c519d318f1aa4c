//! Drives the page in Chromium, for its tests and its benchmark.
