// The twin of matrix.sir.
#include <stdint.h>
#include <stdlib.h>

const int32_t size = 250;

static double** new_matrix(int n, int seed) {
  double** m = calloc(n, sizeof *m);
  for (int i = 0; i < n; i++) {
    m[i] = calloc(n, sizeof **m);
    for (int j = 0; j < n; j++) m[i][j] = (i * seed + j) % 17;
  }
  return m;
}

static void free_matrix(double** m, int n) {
  for (int i = 0; i < n; i++) free(m[i]);
  free(m);
}

static void multiply(double** a, double** b, double** c, int n) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++) sum += a[i][k] * b[k][j];
      c[i][j] = sum;
    }
  }
}

int64_t run(int32_t n) {
  double** a = new_matrix(n, 3);
  double** b = new_matrix(n, 5);
  double** c = new_matrix(n, 0);
  multiply(a, b, c, n);
  double trace = 0;
  for (int i = 0; i < n; i++) trace += c[i][i];
  free_matrix(a, n);
  free_matrix(b, n);
  free_matrix(c, n);
  return (int64_t)trace;
}
