#pragma once

#include <cstdint>
#include <string_view>

// The C library's catalogue, as it is written. library.cpp reads the names and types out of the declarations.
namespace spillway::library_table {

struct Function {
  std::string_view declaration;
  std::string_view summary;
};

// clang-format off
constexpr Function kStdio[] = {
    {"int printf(const char *format, ...)", "Prints its arguments as the format says, and gives the number of bytes."},
    {"int fprintf(FILE *stream, const char *format, ...)", "Like printf, to stdout or stderr."},
    {"int sprintf(char *to, const char *format, ...)", "Like printf, into a string, however long that gets."},
    {"int snprintf(char *to, size_t size, const char *format, ...)", "Like sprintf, but writes at most size bytes, the 0 included. Gives the whole length."},
    {"int vprintf(const char *format, va_list list)", "Like printf, with the arguments in a va_list."},
    {"int vfprintf(FILE *stream, const char *format, va_list list)", "Like fprintf, with the arguments in a va_list."},
    {"int vsprintf(char *to, const char *format, va_list list)", "Like sprintf, with the arguments in a va_list."},
    {"int vsnprintf(char *to, size_t size, const char *format, va_list list)", "Like snprintf, with the arguments in a va_list."},
    {"int scanf(const char *format, ...)", "Reads input as the format says, and stores it through the pointers. Gives how many it stored, or -1 at the end."},
    {"int fscanf(FILE *stream, const char *format, ...)", "Like scanf, from stdin."},
    {"int sscanf(const char *text, const char *format, ...)", "Like scanf, from a string."},
    {"int vscanf(const char *format, va_list list)", "Like scanf, with the arguments in a va_list."},
    {"int vfscanf(FILE *stream, const char *format, va_list list)", "Like fscanf, with the arguments in a va_list."},
    {"int vsscanf(const char *text, const char *format, va_list list)", "Like sscanf, with the arguments in a va_list."},
    {"int puts(const char *text)", "Prints a string and a newline."},
    {"int fputs(const char *text, FILE *stream)", "Prints a string, and no newline."},
    {"int putchar(int c)", "Prints one byte."},
    {"int fputc(int c, FILE *stream)", "Prints one byte to a stream."},
    {"size_t fwrite(const void *from, size_t size, size_t count, FILE *stream)", "Prints count items of size bytes each."},
    {"void perror(const char *prefix)", "Prints the prefix, and what errno means, to stderr."},
    {"int getchar(void)", "Reads one byte, or gives -1 at the end of the input."},
    {"int fgetc(FILE *stream)", "Reads one byte from a stream, or gives -1 at its end."},
    {"int ungetc(int c, FILE *stream)", "Puts a byte back, to be read next."},
    {"char *fgets(char *to, int size, FILE *stream)", "Reads a line with its newline, but at most size - 1 bytes. Gives null at the end."},
    {"char *gets(char *to)", "Reads a line without its newline, however long: it overruns any buffer."},
    {"long getline(char **line, size_t *size, FILE *stream)", "Reads a line into a block from malloc, which it grows. Gives its length, or -1 at the end."},
    {"long getdelim(char **line, size_t *size, int last, FILE *stream)", "Like getline, up to another byte than a newline."},
    {"size_t fread(void *to, size_t size, size_t count, FILE *stream)", "Reads up to count items of size bytes each, and gives how many."},
    {"int feof(FILE *stream)", "Whether a read has met the end of the input."},
    {"int ferror(FILE *stream)", "Whether stdin has been written, or stdout or stderr read."},
    {"void clearerr(FILE *stream)", "Resets what feof and ferror say."},
    {"int fflush(FILE *stream)", "Does nothing, since no output is buffered."},
    {"void setbuf(FILE *stream, char *buffer)", "Does nothing, since no output is buffered."},
    {"int setvbuf(FILE *stream, char *buffer, int mode, size_t size)", "Does nothing, since no output is buffered."},
};

constexpr Function kStdlib[] = {
    {"void *malloc(size_t size)", "Gives a block of bytes that are not set yet, or null if there is no room."},
    {"void *calloc(size_t count, size_t size)", "Gives a block of count times size zeros, or null."},
    {"void *realloc(void *block, size_t size)", "Gives a block of another size with the same contents, and frees the old one."},
    {"void *aligned_alloc(size_t alignment, size_t size)", "Like malloc, at a multiple of a power of two."},
    {"void free(void *block)", "Ends the life of a block from malloc. Null is ignored."},
    {"void exit(int status)", "Ends the program with a status."},
    {"void abort(void)", "Ends the program with the trap abort."},
    {"int atoi(const char *text)", "The decimal number at the start of a string, or 0."},
    {"long atol(const char *text)", "The decimal number at the start of a string, or 0."},
    {"double atof(const char *text)", "The floating-point number at the start of a string, or 0."},
    {"long strtol(const char *text, char **end, int base)", "Reads an integer, and stores where it ends. Base 0 goes by its prefix."},
    {"unsigned long strtoul(const char *text, char **end, int base)", "Like strtol, but unsigned."},
    {"double strtod(const char *text, char **end)", "Reads a floating-point number, and stores where it ends."},
    {"float strtof(const char *text, char **end)", "Reads a floating-point number, and stores where it ends."},
    {"int abs(int n)", "The absolute value."},
    {"long labs(long n)", "The absolute value."},
    {"int rand(void)", "The next of a fixed sequence of numbers from 0 to 2147483647."},
    {"void srand(unsigned seed)", "Starts the sequence of rand anew."},
    {"void qsort(void *array, size_t count, size_t size, int (*compare)(const void *, const void *))", "Sorts an array. The comparison gives less than, equal to or more than 0."},
    {"void *bsearch(const void *key, const void *array, size_t count, size_t size, int (*compare)(const void *, const void *))", "Finds an element of a sorted array that equals the key, or gives null."},
};

constexpr Function kString[] = {
    {"void *memcpy(void *to, const void *from, size_t size)", "Copies bytes between places that do not overlap."},
    {"void *mempcpy(void *to, const void *from, size_t size)", "Like memcpy, but gives the end of the copy."},
    {"void *memmove(void *to, const void *from, size_t size)", "Copies bytes between places that may overlap."},
    {"void *memset(void *to, int byte, size_t size)", "Fills memory with one byte."},
    {"void bzero(void *to, size_t size)", "Fills memory with zeros."},
    {"int memcmp(const void *a, const void *b, size_t size)", "The difference of the first bytes that differ, or 0."},
    {"void *memchr(const void *bytes, int byte, size_t size)", "Finds the first such byte, or gives null."},
    {"size_t strlen(const char *text)", "The number of bytes before the 0."},
    {"size_t strnlen(const char *text, size_t most)", "Like strlen, but looks at no more than most bytes."},
    {"char *strcpy(char *to, const char *from)", "Copies a string with its 0, whether or not there is room."},
    {"char *stpcpy(char *to, const char *from)", "Like strcpy, but gives the address of the new 0."},
    {"char *strncpy(char *to, const char *from, size_t size)", "Copies a string and pads it with zeros to size bytes. One that long gets no 0."},
    {"char *strcat(char *to, const char *from)", "Appends a string, whether or not there is room."},
    {"char *strncat(char *to, const char *from, size_t most)", "Appends up to most bytes of a string, and a 0."},
    {"char *strdup(const char *text)", "Copies a string into a block from malloc."},
    {"char *strndup(const char *text, size_t most)", "Like strdup, for up to most bytes."},
    {"int strcmp(const char *a, const char *b)", "Less than, equal to or more than 0, as a sorts before, with or after b."},
    {"int strncmp(const char *a, const char *b, size_t most)", "Like strcmp, for up to most bytes."},
    {"int strcasecmp(const char *a, const char *b)", "Like strcmp, whatever the case."},
    {"int strncasecmp(const char *a, const char *b, size_t most)", "Like strncmp, whatever the case."},
    {"size_t strxfrm(char *to, const char *from, size_t size)", "Copies what fits of a string, and gives its length."},
    {"char *strchr(const char *text, int c)", "Finds the first c in a string, or gives null."},
    {"char *strrchr(const char *text, int c)", "Finds the last c in a string, or gives null."},
    {"char *strstr(const char *text, const char *part)", "Finds one string in another, or gives null."},
    {"size_t strspn(const char *text, const char *set)", "The length of the start that has only bytes of the set."},
    {"size_t strcspn(const char *text, const char *set)", "The length of the start that has no byte of the set."},
    {"char *strpbrk(const char *text, const char *set)", "Finds the first byte that is in the set, or gives null."},
    {"char *strtok(char *text, const char *separators)", "Cuts the next word out of a string, by writing a 0. With null, it goes on in the same string."},
    {"char *strtok_r(char *text, const char *separators, char **rest)", "Like strtok, but keeps its place in rest."},
    {"char *strsep(char **rest, const char *separators)", "Cuts the next field, which may be empty, out of a string."},
    {"char *strerror(int number)", "What a value of errno means."},
};

constexpr Function kCtype[] = {
    {"int isalnum(int c)", "Whether c is a letter or a digit."},
    {"int isalpha(int c)", "Whether c is a letter."},
    {"int isascii(int c)", "Whether c is from 0 to 127."},
    {"int isblank(int c)", "Whether c is a space or a tab."},
    {"int iscntrl(int c)", "Whether c is a control character."},
    {"int isdigit(int c)", "Whether c is a decimal digit."},
    {"int isgraph(int c)", "Whether c is printable, and no space."},
    {"int islower(int c)", "Whether c is a small letter."},
    {"int isprint(int c)", "Whether c is printable."},
    {"int ispunct(int c)", "Whether c is printable, and no letter, digit or space."},
    {"int isspace(int c)", "Whether c is white space."},
    {"int isupper(int c)", "Whether c is a capital letter."},
    {"int isxdigit(int c)", "Whether c is a hexadecimal digit."},
    {"int tolower(int c)", "The small letter for a capital, else c."},
    {"int toupper(int c)", "The capital for a small letter, else c."},
};

/// Each has a twin for `float`, whose name ends in f.
constexpr Function kMath[] = {
    {"double sin(double x)", "The sine, of radians."},
    {"double cos(double x)", "The cosine, of radians."},
    {"double tan(double x)", "The tangent, of radians."},
    {"void sincos(double x, double *sine, double *cosine)", "Stores the sine and the cosine."},
    {"double asin(double x)", "The arc sine."},
    {"double acos(double x)", "The arc cosine."},
    {"double atan(double x)", "The arc tangent."},
    {"double atan2(double y, double x)", "The angle of the point (x, y)."},
    {"double sinh(double x)", "The hyperbolic sine."},
    {"double cosh(double x)", "The hyperbolic cosine."},
    {"double tanh(double x)", "The hyperbolic tangent."},
    {"double asinh(double x)", "The inverse of sinh."},
    {"double acosh(double x)", "The inverse of cosh."},
    {"double atanh(double x)", "The inverse of tanh."},
    {"double exp(double x)", "e to the power x."},
    {"double exp2(double x)", "2 to the power x."},
    {"double exp10(double x)", "10 to the power x."},
    {"double expm1(double x)", "exp(x) - 1, precise near 0."},
    {"double log(double x)", "The natural logarithm."},
    {"double log2(double x)", "The logarithm to base 2."},
    {"double log10(double x)", "The logarithm to base 10."},
    {"double log1p(double x)", "log(1 + x), precise near 0."},
    {"double pow(double x, double y)", "x to the power y."},
    {"double sqrt(double x)", "The square root."},
    {"double cbrt(double x)", "The cube root."},
    {"double hypot(double x, double y)", "The distance of the point (x, y) from 0."},
    {"double erf(double x)", "The error function."},
    {"double erfc(double x)", "1 - erf(x)."},
    {"double tgamma(double x)", "The gamma function."},
    {"double lgamma(double x)", "The logarithm of the gamma function's magnitude."},
    {"double fabs(double x)", "The absolute value."},
    {"double ceil(double x)", "Rounds up."},
    {"double floor(double x)", "Rounds down."},
    {"double trunc(double x)", "Rounds towards 0."},
    {"double round(double x)", "Rounds to the nearest, and a half away from 0."},
    {"double rint(double x)", "Rounds to the nearest, and a half to even."},
    {"long lround(double x)", "Like round, as an integer."},
    {"long lrint(double x)", "Like rint, as an integer."},
    {"double fmod(double x, double y)", "The remainder of x / y, with the sign of x."},
    {"double remainder(double x, double y)", "The distance of x from the nearest multiple of y."},
    {"double remquo(double x, double y, int *quotient)", "Like remainder, and stores the quotient's sign and low bits."},
    {"double fmin(double x, double y)", "The lesser, ignoring a NaN."},
    {"double fmax(double x, double y)", "The greater, ignoring a NaN."},
    {"double fdim(double x, double y)", "x - y if that is positive, else 0."},
    {"double fma(double x, double y, double z)", "x * y + z, rounded once."},
    {"double copysign(double x, double y)", "x with the sign of y."},
    {"double nextafter(double x, double y)", "The next number after x, towards y."},
    {"double nan(const char *tag)", "A NaN."},
    {"double modf(double x, double *whole)", "Gives the fraction, and stores the whole part."},
    {"double frexp(double x, int *exponent)", "Splits x into a number from 0.5 to 1 and a power of 2."},
    {"double ldexp(double x, int exponent)", "x times a power of 2."},
    {"double scalbln(double x, long exponent)", "x times a power of 2."},
    {"double logb(double x)", "The binary exponent."},
    {"int ilogb(double x)", "The binary exponent, as an integer."},
    {"int isnan(double x)", "Whether x is a NaN."},
    {"int isinf(double x)", "1 or -1 if x is infinite, else 0."},
    {"int __fpclassify(double x)", "What fpclassify becomes."},
};

constexpr Function kAssert[] = {{"void assert(int holds)", "Ends the program with the trap abort if its argument is 0."}};
constexpr Function kSignal[] = {{"int raise(int signal)", "Ends the program with the trap abort, unless the signal is one that is ignored."}};

constexpr std::string_view kFortified = "What _FORTIFY_SOURCE puts in place of the plain function. It aborts rather than write beyond the room.";

/// What glibc's headers and the compilers write in a program's stead.
constexpr Function kSubstitutes[] = {
    {"int *__errno_location(void)", "The address of errno."},
    {"const unsigned short **__ctype_b_loc(void)", "Leads to the table that isalpha and its kin look in."},
    {"const int **__ctype_tolower_loc(void)", "Leads to the table that tolower looks in."},
    {"const int **__ctype_toupper_loc(void)", "Leads to the table that toupper looks in."},
    {"void __assert_fail(const char *claim, const char *file, unsigned line, const char *function)", "What assert calls if its condition is false. It aborts."},
    {"void __stack_chk_fail(void)", "What a function calls that finds its canary overwritten. It aborts."},
    {"int __popcountdi2(unsigned long bits)", "What gcc calls to count the bits that are set, unless it may use popcnt."},
    {"int __printf_chk(int flag, const char *format, ...)", kFortified},
    {"int __fprintf_chk(FILE *stream, int flag, const char *format, ...)", kFortified},
    {"int __sprintf_chk(char *to, int flag, size_t room, const char *format, ...)", kFortified},
    {"int __snprintf_chk(char *to, size_t size, int flag, size_t room, const char *format, ...)", kFortified},
    {"int __vprintf_chk(int flag, const char *format, va_list list)", kFortified},
    {"int __vfprintf_chk(FILE *stream, int flag, const char *format, va_list list)", kFortified},
    {"int __vsprintf_chk(char *to, int flag, size_t room, const char *format, va_list list)", kFortified},
    {"int __vsnprintf_chk(char *to, size_t size, int flag, size_t room, const char *format, va_list list)", kFortified},
    {"char *__gets_chk(char *to, size_t room)", kFortified},
    {"char *__fgets_chk(char *to, size_t room, int size, FILE *stream)", kFortified},
    {"size_t __fread_chk(void *to, size_t room, size_t size, size_t count, FILE *stream)", kFortified},
    {"void *__memcpy_chk(void *to, const void *from, size_t size, size_t room)", kFortified},
    {"void *__memmove_chk(void *to, const void *from, size_t size, size_t room)", kFortified},
    {"void *__memset_chk(void *to, int byte, size_t size, size_t room)", kFortified},
    {"char *__strcpy_chk(char *to, const char *from, size_t room)", kFortified},
    {"char *__stpcpy_chk(char *to, const char *from, size_t room)", kFortified},
    {"char *__strncpy_chk(char *to, const char *from, size_t size, size_t room)", kFortified},
    {"char *__strcat_chk(char *to, const char *from, size_t room)", kFortified},
    {"char *__strncat_chk(char *to, const char *from, size_t most, size_t room)", kFortified},
    {"void __bril_print(const char *types, ...)", "Bril's print. Each letter is a value's type: int, bool, float, char or ptr."},
    {"void *__bril_alloc(long count, long size)", "Bril's alloc: a block of count cells of size bytes, which are not set yet."},
};

struct Alias {
  std::string_view name;
  std::string_view original;
};

constexpr Alias kAliases[] = {
    {"putc", "fputc"}, {"_IO_putc", "fputc"}, {"getc", "fgetc"}, {"_IO_getc", "fgetc"}, {"__getdelim", "getdelim"},
    {"__isoc99_scanf", "scanf"}, {"__isoc99_fscanf", "fscanf"}, {"__isoc99_sscanf", "sscanf"},
    {"__isoc99_vscanf", "vscanf"}, {"__isoc99_vfscanf", "vfscanf"}, {"__isoc99_vsscanf", "vsscanf"},
    {"__isoc23_scanf", "scanf"}, {"__isoc23_fscanf", "fscanf"}, {"__isoc23_sscanf", "sscanf"},
    {"__isoc23_vscanf", "vscanf"}, {"__isoc23_vfscanf", "vfscanf"}, {"__isoc23_vsscanf", "vsscanf"},
    {"__isoc23_strtol", "strtol"}, {"__isoc23_strtoll", "strtol"},
    {"__isoc23_strtoul", "strtoul"}, {"__isoc23_strtoull", "strtoul"},
    {"strtoll", "strtol"}, {"strtoull", "strtoul"}, {"atoll", "atol"}, {"llabs", "labs"},
    {"_Exit", "exit"}, {"_exit", "exit"}, {"bcmp", "memcmp"}, {"strcoll", "strcmp"},
    {"nearbyint", "rint"}, {"nearbyintf", "rintf"}, {"scalbn", "ldexp"}, {"scalbnf", "ldexpf"},
    {"llround", "lround"}, {"llroundf", "lroundf"}, {"llrint", "lrint"}, {"llrintf", "lrintf"},
};

struct Data {
  std::string_view declaration;
  std::string_view header;
  std::string_view summary;
  uint32_t size;
  std::string_view pointsAt;
};

constexpr Data kData[] = {
    {"FILE _IO_2_1_stdin_", "", "What stdin points at.", 16},
    {"FILE _IO_2_1_stdout_", "", "What stdout points at.", 16},
    {"FILE _IO_2_1_stderr_", "", "What stderr points at.", 16},
    {"FILE *stdin", "stdio.h", "Points at the stream of standard input.", 8, "_IO_2_1_stdin_"},
    {"FILE *stdout", "stdio.h", "Points at the stream of standard output.", 8, "_IO_2_1_stdout_"},
    {"FILE *stderr", "stdio.h", "Points at the stream of standard error.", 8, "_IO_2_1_stderr_"},
    {"int errno", "errno.h", "The number of the latest error.", 4},
    {"const unsigned short *__ctype_b", "", "Points into the classes of characters.", 8},
    {"const int *__ctype_tolower", "", "Points into the table of tolower.", 8},
    {"const int *__ctype_toupper", "", "Points into the table of toupper.", 8},
    {"unsigned short __ctype_b_table[384]", "", "The classes of the characters from -128 to 255.", 768},
    {"int __ctype_tolower_table[384]", "", "tolower of the characters from -128 to 255.", 1536},
    {"int __ctype_toupper_table[384]", "", "toupper of the characters from -128 to 255.", 1536},
    {"char __strerror_texts[16][48]", "", "What strerror points into.", 768},
};
// clang-format on

}  // namespace spillway::library_table
