// The twin of mandelbrot.sir.
#include <stdint.h>

const int32_t size = 400;

static int escape_time(double cx, double cy) {
  double x = 0;
  double y = 0;
  int i = 0;
  for (; i < 100; i++) {
    double xx = x * x;
    double yy = y * y;
    if (xx + yy > 4) break;
    y = x * y + x * y + cy;
    x = xx - yy + cx;
  }
  return i;
}

static double coordinate(int pixel, int n, double least) { return pixel * 2.5 / n + least; }

int64_t run(int32_t n) {
  int64_t total = 0;
  for (int row = 0; row < n; row++) {
    for (int column = 0; column < n; column++)
      total += escape_time(coordinate(column, n, -2), coordinate(row, n, -1.25));
  }
  return total;
}
