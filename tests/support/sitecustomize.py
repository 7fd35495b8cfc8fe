"""Every Python that a test starts finds this on its PYTHONPATH, and imports it first."""

import deals

deals.fix("another process")
