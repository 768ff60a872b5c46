"""What every stage needs: errors, progress, atomic files, the cache, downloads and workers."""
