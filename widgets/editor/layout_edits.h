#pragma once

#include "widgets/document/item_edits.h"
#include "widgets/editor/pieces.h"

#include <functional>

namespace volery {

class Document;

// What the editor does to a layout. Each is one step of the history, selects what it makes, and
// says through the document why if it does nothing.

/// Gives each item a new id, and a number if its name is taken.
void addItems(Document& document, std::vector<Item> items, const QString& text);

/// A polygon that crosses itself is repaired.
void addWalls(Document& document, const std::vector<Shape>& shapes, const QString& text,
              const std::string& name = {});

/// Also says so if the behaviour does not heed it.
void addMarker(Document& document, const Marker& marker);

/// Gives items their pieces' shapes. A wall that crosses itself is repaired. False if refused.
bool reshape(Document& document, const Pieces& pieces, const QString& text = {});

/// `change` is given each selected shape, and the middle of them all.
void changeSelection(Document& document, const QString& verb,
                     const std::function<Shape(const Shape&, const Vec2&)>& change);

/// Deletes the selection, but of a group only its start region.
void removeFromPicture(Document& document);

void uniteSelection(Document& document);

/// Cuts the newest of the selected walls out of the others.
void subtractSelection(Document& document);

/// Cuts `brush` out of every wall.
void rubOut(Document& document, const Shape& brush);

} // namespace volery
