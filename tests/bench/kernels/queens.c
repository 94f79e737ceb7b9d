// The twin of queens.sir.
#include <stdint.h>
#include <stdlib.h>

const int32_t size = 11;

static int is_safe(const int* columns, int row, int column) {
  for (int r = 0; r < row; r++) {
    if (columns[r] == column || abs(columns[r] - column) == row - r) return 0;
  }
  return 1;
}

static int64_t place(int* columns, int row, int n) {
  if (row == n) return 1;
  int64_t count = 0;
  for (int column = 0; column < n; column++) {
    if (!is_safe(columns, row, column)) continue;
    columns[row] = column;
    count += place(columns, row + 1, n);
  }
  return count;
}

int64_t run(int32_t n) {
  int* columns = calloc(n, sizeof *columns);
  int64_t count = place(columns, 0, n);
  free(columns);
  return count;
}
