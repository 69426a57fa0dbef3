"""The parameters that say how a visitor came, or who they are, and nothing about which page it is."""

import re

_TRACKING = re.compile(
    r"(?:utm|mtm|itm|gad|hsa|wt)[_.].*|[a-z]{0,3}clid|[gw]braid|gclsrc|msclkid|srsltid|igsh(?:id)?|mibextid"
    r"|sc_?cid|li_fat_id|mc_[ce]id|_ga|_gl|_hs(?:enc|mi)|mkt_tok|ocid|cmpid|xtor|ito|smid|traffic_source"
    r"|ref|ref_src|referrer|(?:pk|at|ns)_(?:campaign|source|medium|kwd|content|format|mchannel|linkname|fee)"
    # Shopify's, on links from its search and its recommendations.
    r"|_(?:pos|sid|ss|fid|psq|v)|pr_(?:prod_strat|rec_id|rec_pid|ref_pid|seq)"
    r"|phpsessid|(?:j|asp)sessionid\w*|oscsid|zenid|cfid|cftoken",
    re.IGNORECASE,
)
# Sites also number their stories and sections by these names, so only a long token counts.
_SESSION = re.compile(r"(?:s_?id|sess(?:ion)?(?:_?id)?)=[\w-]{16,}", re.IGNORECASE)
# A reference may also be the number of a story or a product.
_NUMBERED = re.compile(r"ref=[a-z_-]{0,4}\d{3,8}[a-z]{0,2}", re.IGNORECASE)
_PATH_SESSION = re.compile(r";(?:jsessionid|phpsessid|sid)=[^/]*|/\((?:[ASFX]\([\w-]+\))+\)", re.IGNORECASE)


def is_tracking(parameter: str) -> bool:
    """`parameter` is one `name=value` of a query."""
    if _TRACKING.fullmatch(parameter.partition("=")[0]):
        return not _NUMBERED.fullmatch(parameter)
    return bool(_SESSION.fullmatch(parameter))


def without_session(path: str) -> str:
    """Java and ASP.NET write a session into the path for a visitor without cookies, anew on each page."""
    return _PATH_SESSION.sub("", path) if ";" in path or "(" in path else path


def without_tracking(url: str) -> str:
    """`url`, which has no fragment, without tracking and session ids. The rest stays byte for byte."""
    path, _, query = url.partition("?")
    path = without_session(path)
    kept = query and "&".join(pair for pair in query.split("&") if pair and not is_tracking(pair))
    return f"{path}?{kept}" if kept else path
