import os

# Left alone, uv downloads any Python that it is asked about, and Selenium looks for drivers and reports its use.
os.environ.update(UV_PYTHON_DOWNLOADS="never", SE_OFFLINE="true", SE_AVOID_STATS="true")
