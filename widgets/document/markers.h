#pragma once

#include "volery/scenario/scenario.h"

namespace volery {

class Document;

/// Of the world as seen from above. New items are sized in proportion to it.
double shortestSide(const World& world);

/// With the kind's usual strength, and a radius in proportion to the world.
Marker markerFor(const Document& document, MarkerKind kind, const Vec3& position);

bool heeds(const BehaviourSchema& behaviour, MarkerKind kind);

/// Whether the behaviour in force reacts to such markers.
bool heeds(const Document& document, MarkerKind kind);

} // namespace volery
