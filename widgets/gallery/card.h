#pragma once

#include "volery/scenario/schema.h"

#include <QString>

#include <filesystem>

namespace volery {

struct Example;

/// A scenario, as the gallery and the File menu offer it.
struct Card {
    QString heading;
    QString title;
    QString description;
    std::filesystem::path file;
    std::filesystem::path thumbnail; ///< Empty for a card that has no room for one.
};

std::filesystem::path thumbnailOf(const Example& example);

/// Under their behaviours' titles, in toolbar order. An example that cannot be read comes last,
/// with the reason as its description.
std::vector<Card> exampleCards(const Schemas& schemas);

/// Whether the card's texts have every word of `filter`, whatever its case and accents.
bool matches(const Card& card, const QString& filter);

} // namespace volery
