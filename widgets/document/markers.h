#pragma once

#include "volery/scenario/scenario.h"

namespace volery {

class Document;

/// Of the plan. New things are sized by it.
double shortestSide(const World& world);

/// With the kind's usual strength, and a radius in proportion to the world.
Marker markerFor(const Document& document, MarkerKind kind, const Vec3& position);

bool heeds(const BehaviourSchema& behaviour, MarkerKind kind);

/// Of the behaviour in force.
bool heeds(const Document& document, MarkerKind kind);

} // namespace volery
