#include "widgets/gallery/card.h"

#include "volery/io/examples.h"
#include "volery/scenario/file.h"

#include <QObject>

#include <algorithm>

namespace volery {

namespace {

QString searchable(const QString& text)
{
    return text.normalized(QString::NormalizationForm_KD)
        .removeIf([](QChar letter) { return letter.isMark(); })
        .toCaseFolded()
        .simplified();
}

} // namespace

std::filesystem::path thumbnailOf(const Example& example)
{
    return example.file.parent_path() / "thumbnails" / (example.name + ".jpg");
}

std::vector<Card> exampleCards(const Schemas& schemas)
{
    std::multimap<std::ptrdiff_t, Card> byPlace;
    for (const Example& example : examples()) {
        Card card{QObject::tr("Other"),
                  QString::fromStdString(example.name),
                  {},
                  example.file,
                  thumbnailOf(example)};
        auto behaviour = schemas.end();
        try {
            const Scenario scenario = loadScenario(example.file, schemas).scenario;
            behaviour = std::ranges::find(schemas, scenario.behaviour, &BehaviourSchema::name);
            card.heading = QString::fromStdString(behaviour->title);
            card.description = QString::fromStdString(scenario.description).simplified();
            if (!scenario.title.empty())
                card.title = QString::fromStdString(scenario.title).simplified();
        } catch (const std::exception& error) {
            card.description = error.what();
        }
        byPlace.emplace(behaviour - schemas.begin(), std::move(card));
    }
    std::vector<Card> cards;
    cards.reserve(byPlace.size());
    for (auto& [place, card] : byPlace)
        cards.push_back(std::move(card));
    return cards;
}

bool matches(const Card& card, const QString& filter)
{
    const QString text = searchable(QStringList{card.heading, card.title, card.description,
                                                QString::fromStdString(card.file.stem().string())}
                                        .join(' '));
    return std::ranges::all_of(searchable(filter).split(' '),
                               [&](const QString& word) { return text.contains(word); });
}

} // namespace volery
