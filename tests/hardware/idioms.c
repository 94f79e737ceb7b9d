// Correct C that leads compilers to read what a call has left, and to lean on what they know of their own file.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OUT_OF_LINE __attribute__((noinline))

struct padded {
  char tag;
  long wide;
  unsigned low : 3, high : 9;
};

struct pair {
  double x, y;
};

static volatile int seed = 3;

static OUT_OF_LINE int twice(int n) { return n + n; }

// gcc keeps a and b in scratch registers, and leaves the stack misaligned.
OUT_OF_LINE int around_own_call(int a, int b) { return twice(a) + a * b + twice(b); }

OUT_OF_LINE int tail(const char *text) { return puts(text); }

OUT_OF_LINE int is_odd(void) { return (rand() & 1) == 1 && seed > 2; }

OUT_OF_LINE long all_ones_if_below(unsigned limit) { return (unsigned)rand() < limit ? -1 : 0; }

OUT_OF_LINE double merged(void) { return rand() % 7 + (float)(rand() % 5) * 0.5; }

OUT_OF_LINE int say(const char *format, ...) {
  va_list list;
  va_start(list, format);
  const int length = vprintf(format, list);
  va_end(list);
  return length;
}

OUT_OF_LINE long eighth(long a, long b, long c, long d, long e, long f, long g) { return a + b + c + d + e + f + g; }

OUT_OF_LINE struct padded make(int n) {
  struct padded made;
  made.tag = (char)rand();
  made.wide = n;
  made.low = n;
  made.high = rand() % 100;
  return made;
}

OUT_OF_LINE struct pair swapped(struct pair pair) { return (struct pair){pair.y, pair.x}; }

static int by_width(const void *a, const void *b) {
  return (int)(((const struct padded *)a)->wide - ((const struct padded *)b)->wide);
}

OUT_OF_LINE long grown(int rounds) {
  long total = 0;
  for (int round = 1; round <= rounds; ++round) {
    {
      struct padded items[round * 3];
      for (int i = 0; i < round * 3; ++i) items[i] = make(round * 5 - i);
      qsort(items, round * 3, sizeof items[0], by_width);
      total += items[0].wide + items[1].low;
    }
    total += eighth(total, 1, 2, 3, 4, 5, seed);
    total += eighth(total, 1, 2, 3, 4, 5, rand() % 2);
  }
  return total;
}

OUT_OF_LINE int lanes(int count) {
  short numbers[40];
  char *room = __builtin_alloca(count);
  memset(room, seed, count);
  for (int i = 0; i < 40; ++i) numbers[i] = (short)~(room[i % count] + i);
  int least = 0;
  for (int i = 0; i < 40; ++i) least = numbers[i] < least ? numbers[i] : least;
  return least;
}

OUT_OF_LINE __attribute__((cold)) void complain(int n) { printf("rare %d\n", n); }

OUT_OF_LINE int with_cold_part(int n) {
  if (n > 2) {
    complain(n);
    n = twice(n) + rand() % 2;
  }
  return n + 1;
}

int main(void) {
  tail("start");
  say("%d %d %ld %c\n", around_own_call(seed, 4), is_odd(), all_ones_if_below(seed), 'a' + seed);
  say("%f %f\n", merged(), swapped((struct pair){seed, 2}).y);
  say("%ld %d %d\n", grown(seed), lanes(seed * 9), with_cold_part(seed));
  exit(7);
}
