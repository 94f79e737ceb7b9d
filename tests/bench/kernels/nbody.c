// The twin of nbody.sir.
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

const int32_t size = 150000;

typedef struct {
  double x, y, z, vx, vy, vz, mass;
} Body;

static Body* new_body(int number) {
  double k = number;
  Body* body = malloc(sizeof *body);
  *body = (Body){.x = k, .y = k * k, .z = 2 - k, .vx = k * 0.125, .mass = k + 1};
  return body;
}

static void accelerate(Body* body, double dx, double dy, double dz, double scale) {
  body->vx += dx * scale;
  body->vy += dy * scale;
  body->vz += dz * scale;
}

static void attract(Body* a, Body* b, double dt) {
  double dx = b->x - a->x;
  double dy = b->y - a->y;
  double dz = b->z - a->z;
  double square = dx * dx + dy * dy + dz * dz;
  double pull = dt / (square * sqrt(square));
  accelerate(a, dx, dy, dz, b->mass * pull);
  accelerate(b, dx, dy, dz, -(a->mass * pull));
}

static void move(Body* body, double dt) {
  body->x += body->vx * dt;
  body->y += body->vy * dt;
  body->z += body->vz * dt;
}

static void advance(Body** bodies, int count, double dt) {
  for (int i = 0; i < count; i++) {
    for (int j = i + 1; j < count; j++) attract(bodies[i], bodies[j], dt);
  }
  for (int i = 0; i < count; i++) move(bodies[i], dt);
}

int64_t run(int32_t n) {
  Body* bodies[5];
  for (int i = 0; i < 5; i++) bodies[i] = new_body(i);
  for (int i = 0; i < n; i++) advance(bodies, 5, 0.01);
  int64_t result = (int64_t)(bodies[0]->x * 1e9);
  for (int i = 0; i < 5; i++) free(bodies[i]);
  return result;
}
