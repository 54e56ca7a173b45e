#pragma once

#include <QTextBrowser>

namespace volery {

/// Shows a page of the manual, which is Markdown, and follows its links.
class PageView : public QTextBrowser {
public:
    PageView();

    /// Selects it, going round at the end. False if the page does not have it.
    bool findNext(const QString& text);

    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void typeset();
    void fitPictures();

    QUrl page_; ///< `source` lags behind while a page is being loaded.
};

} // namespace volery
