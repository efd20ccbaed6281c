/** @file origin_tree.c
 *  Where a value came from, as nested lists. page.css draws the branches, so long lines can wrap.
 */
#include "base/html.h"
#include "harness/picture/pictures.h"

static void add_node(StrBuf *out, const OriginNode *node) {
    strbuf_add(out, "<li>");
    if (node->value)
        html_add_element(out, "b", "%s", node->value);
    if (node->writer)
        html_add_element(out, "div", "%s", node->writer);
    if (node->source)
        html_add_element(out, "code", "%s", node->source);
    if (node->inputs.count) {
        strbuf_add(out, "<ul>\n");
        FOR_EACH (input, node->inputs)
            add_node(out, input);
        if (node->more_inputs)
            html_add_element(out, "li class=\"soft\"", "and %zu more", node->more_inputs);
        strbuf_add(out, "</ul>");
    }
    strbuf_add(out, "</li>\n");
}

void draw_origin_tree(StrBuf *out, const OriginNode *root) {
    html_add_element(out, "figcaption", "Where the first wrong value came from%s",
                     root->inputs.count ? ". Under each value are the loads that went into it"
                                        : "");
    strbuf_add(out, "<ul class=\"tree\">\n");
    add_node(out, root);
    strbuf_add(out, "</ul>\n");
}
