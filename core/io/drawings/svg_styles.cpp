#include "volery/io/drawings/svg_document.h"

#include <QRegularExpression>
#include <QStringList>

#include <algorithm>
#include <array>

namespace volery {
namespace {

/// One element of a selector, such as `rect.wall`.
struct Step {
    std::vector<std::string> marks; ///< "rect" and ".wall"
    bool isChild = false;           ///< Of the step before, rather than anywhere within it.
};

struct StyleDeclaration {
    std::string name;
    std::string value;
    bool isImportant = false;
};

struct Rule {
    std::vector<Step> steps;
    std::array<qsizetype, 4> rank{}; ///< Counts of ids, classes and tags; then its place.
    std::vector<StyleDeclaration> declarations;
};

std::vector<StyleDeclaration> declarationsIn(const QString& text)
{
    std::vector<StyleDeclaration> declarations;
    for (const QString& declaration : text.split(';')) {
        const QString value = declaration.section(':', 1);
        if (!value.isEmpty())
            declarations.push_back(
                {declaration.section(':', 0, 0).trimmed().toLower().toStdString(),
                 value.section('!', 0, 0).trimmed().toStdString(), value.contains('!')});
    }
    return declarations;
}

/// Without steps if the selector is of a kind that is not followed.
Rule ruleFor(QString selector)
{
    static const QRegularExpression mark(R"([.#]?(?:[\w-]|\\.)+|\*)",
                                         QRegularExpression::UseUnicodePropertiesOption);
    Rule rule;
    bool isChild = false;
    for (const QString& word : selector.replace('>', " > ").simplified().split(' ')) {
        if (word == '>') {
            isChild = true;
            continue;
        }
        if (!QString(word).remove(mark).isEmpty())
            return {};
        Step step{.isChild = std::exchange(isChild, false)};
        for (const QRegularExpressionMatch& match : mark.globalMatch(word)) {
            const std::string text = match.captured().remove('\\').toStdString();
            step.marks.push_back(text);
            rule.rank[text[0] == '#' ? 0 : text[0] == '.' ? 1 : 2] += text == "*" ? 0 : 1;
        }
        if (step.marks.empty())
            return {};
        rule.steps.push_back(std::move(step));
    }
    return rule;
}

/// From the weakest to the strongest. Rules for other media, fonts and animations are passed over.
std::vector<Rule> rulesIn(QString sheet, std::vector<std::string>& unheeded)
{
    static const QRegularExpression comment(R"(/\*.*?\*/)",
                                            QRegularExpression::DotMatchesEverythingOption);
    sheet.remove(comment);
    std::vector<Rule> rules;
    qsizetype start = 0;
    qsizetype brace = 0;
    int depth = 0;
    for (qsizetype at = 0; at < sheet.size(); ++at) {
        if (sheet[at] == '{' && depth++ == 0)
            brace = at;
        if (sheet[at] == ';' && depth == 0)
            start = at + 1;
        if (sheet[at] != '}' || depth == 0)
            continue;
        if (--depth > 0)
            continue;
        const QString selectors = sheet.mid(start, brace - start).trimmed();
        start = at + 1;
        if (selectors.startsWith('@'))
            continue;
        for (const QString& selector : selectors.split(',')) {
            Rule rule = ruleFor(selector);
            rule.rank.back() = at;
            rule.declarations = declarationsIn(sheet.mid(brace + 1, at - brace - 1));
            if (rule.steps.empty())
                unheeded.push_back(selector.simplified().toStdString());
            else
                rules.push_back(std::move(rule));
        }
    }
    std::ranges::sort(rules, {}, &Rule::rank);
    return rules;
}

std::vector<std::string> marksOf(const SvgElement& element)
{
    std::vector<std::string> marks{"*", element.tag, std::string("#").append(element["id"])};
    const QString classes = QString::fromUtf8(QByteArrayView(element["class"])).simplified();
    for (const QString& name : classes.split(' ', Qt::SkipEmptyParts))
        marks.push_back(name.toStdString().insert(0, 1, '.'));
    return marks;
}

/// Whether the steps select the last of `lineage`, which holds the marks of each from the root.
bool selects(const std::vector<Step>& steps, const std::vector<std::vector<std::string>>& lineage)
{
    // For each number of ancestors, whether the steps so far can end on the last of them.
    std::vector<bool> ends(lineage.size() + 1);
    ends[0] = true;
    for (const Step& step : steps) {
        std::vector<bool> next(ends.size());
        bool anyAbove = false;
        for (std::size_t level = 0; level < lineage.size(); ++level) {
            anyAbove = anyAbove || ends[level];
            next[level + 1] = (step.isChild ? ends[level] : anyAbove)
                           && std::ranges::all_of(step.marks, [&](const std::string& mark) {
                                  return std::ranges::count(lineage[level], mark) > 0;
                              });
        }
        ends = std::move(next);
    }
    return ends.back();
}

} // namespace

void applyStyles(SvgDocument& document, std::string_view sheet)
{
    const std::vector<Rule> rules
        = rulesIn(QString::fromUtf8(QByteArrayView(sheet)), document.unheededRules);
    std::map<std::string, std::vector<const Rule*>> byLastMark;
    for (const Rule& rule : rules)
        byLastMark[rule.steps.back().marks.back()].push_back(&rule);

    std::vector<std::size_t> ancestors;
    std::vector<std::vector<std::string>> lineage;
    for (std::size_t index = 0; index < document.elements.size(); ++index) {
        SvgElement& element = document.elements[index];
        while (!ancestors.empty() && ancestors.back() != element.parent)
            ancestors.pop_back();
        lineage.resize(ancestors.size());
        ancestors.push_back(index);
        lineage.push_back(marksOf(element));

        std::vector<const Rule*> heeded;
        for (const std::string& mark : lineage.back()) {
            if (const auto found = byLastMark.find(mark); found != byLastMark.end())
                std::ranges::copy_if(
                    found->second, std::back_inserter(heeded),
                    [&](const Rule* rule) { return selects(rule->steps, lineage); });
        }
        std::ranges::sort(heeded);
        const Rule own{.declarations
                       = declarationsIn(QString::fromUtf8(QByteArrayView(element["style"])))};
        heeded.push_back(&own);
        for (const bool important : {false, true}) {
            for (const Rule* rule : heeded) {
                for (const auto& [name, value, isImportant] : rule->declarations) {
                    if (isImportant == important)
                        element.properties[name] = value;
                }
            }
        }
    }
}

} // namespace volery
