#pragma once

#include "widgets/scene/scene.h"

namespace volery {

// The layers of a picture from straight above, in their order.
void paintGround(Canvas& canvas, const Scene& scene);
void paintField(Canvas& canvas, const Scene& scene);
void paintBackground(Canvas& canvas, const Scene& scene);
void paintHeatMap(Canvas& canvas, const Scene& scene);
void paintZones(Canvas& canvas, const Scene& scene);
void paintWalls(Canvas& canvas, const Scene& scene);
void paintMarkerRadii(Canvas& canvas, const Scene& scene);
void paintBorder(Canvas& canvas, const Scene& scene);

// Those of a picture in perspective.
void paintFloor(Canvas& canvas, const Scene& scene);
void paintShadows(Canvas& canvas, const Scene& scene);
void paintPrisms(Canvas& canvas, const Scene& scene);
void paintBox(Canvas& canvas, const Scene& scene);
void paintMarkerStems(Canvas& canvas, const Scene& scene);

// Then these, in both. With perspective, markers' balls go among the agents.
void paintPerception(Canvas& canvas, const Scene& scene); ///< Radii, and lines to neighbours.
void paintTails(Canvas& canvas, const Scene& scene);
void paintAgents(Canvas& canvas, const Scene& scene);
void paintMarkerBall(Canvas& canvas, const Scene& scene, const Marker& marker);
void paintMarkerSigns(Canvas& canvas, const Scene& scene);
void paintPickedAgent(Canvas& canvas, const Scene& scene);
void paintArrows(Canvas& canvas, const Scene& scene);
void paintPerceived(Canvas& canvas, const Scene& scene); ///< Sensors, and the neighbours' centre.

constexpr double curveTolerance = 0.1; ///< In pixels, as is the next.
constexpr double hairline = 0.55;

/// Where the world lies on the screen, seen from above.
Box worldBox(const Scene& scene);

/// The heights between which a 3D world is drawn. An open one has no floor or ceiling, so they go
/// with the camera.
Range heightsShown(const Scene& scene);

Colour wallColour(const Scene& scene);
Colour zoneColour(const Zone& zone, const SceneStyle& style);

/// A translucent fill of `colour` with an outline.
void paintArea(Canvas& canvas, const Scene& scene, const Shape& shape, Colour colour,
               double strength);
void paintCircle(Canvas& canvas, const Vec2& centre, double radius, Colour colour);

/// The usual length of an agent's dart, in pixels.
double dartLength(const Scene& scene);

} // namespace volery
