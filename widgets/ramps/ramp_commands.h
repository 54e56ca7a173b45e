#pragma once

#include <QObject>

#include <optional>

class QMenu;

namespace volery {

class Document;
class Playback;
class RampEditor;
struct Rampable;

/// Lists the ramps in a menu, and opens their editor from there and from the panels' rows.
class RampCommands : public QObject {
public:
    RampCommands(Document& document, Playback& playback, QMenu& menu, QWidget& window);

protected:
    bool eventFilter(QObject* window, QEvent* event) override;

private:
    void edit(const std::optional<Rampable>& number);
    void list(QMenu& menu);

    Document& document_;
    Playback& playback_;
    QWidget& window_;
    RampEditor* editor_ = nullptr;
};

} // namespace volery
