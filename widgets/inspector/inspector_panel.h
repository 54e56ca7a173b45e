#pragma once

#include <QScrollArea>

class QLabel;
class QToolButton;

namespace volery {

class Document;
class ReadoutTable;
class Viewport;
struct FrameData;

/// The inspected agent's values, and why it moves as it does.
class InspectorPanel : public QScrollArea {
    Q_OBJECT

public:
    InspectorPanel(Document& document, Viewport& viewport);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void follow(bool following);
    void letGo();
    static QString remarkOn(const FrameData& frameData);

    Document& document_;
    Viewport& viewport_;
    QLabel* title_;
    QToolButton* follow_;
    QToolButton* letGo_;
    QLabel* remark_;
    ReadoutTable* table_;
};

} // namespace volery
