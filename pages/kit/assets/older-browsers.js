// Gives older browsers two things that Streamlit's bundle needs, and decides whether a browser is new enough.
// pages/kit/server/index_page.py puts this script into the first HTML of every page, where it runs before the bundle.

/** The bundle's patterns that subtract one set of characters from another, and the same without the flag v. */
const WITHOUT_SUBTRACTION = new Map([
  [String.raw`[[\p{Diacritic}--\p{ASCII}]--\u{338}]`, String.raw`(?![\p{ASCII}\u{338}])\p{Diacritic}`],
  [String.raw`[\p{Dash_Punctuation}--\-]`, String.raw`(?!-)\p{Dash_Punctuation}`],
]);

/**
 * Returns whether this browser understands a regular expression.
 * @param {string} pattern
 * @param {string} flags
 */
function understands(pattern, flags) {
  try {
    return Boolean(new RegExp(pattern, flags));
  } catch {
    return false;
  }
}

/**
 * Returns a regular expression that has the older flag u in place of the flag v.
 * @param {RegExpConstructor} Original
 * @param {any[]} patternAndFlags
 */
function withoutFlagV(Original, [pattern, flags]) {
  if (typeof flags !== "string" || !flags.includes("v")) return new Original(pattern, flags);
  return new Original(WITHOUT_SUBTRACTION.get(pattern) || pattern, flags.replace("v", "u"));
}

// Iterators have no toArray before Safari 18.4, Chrome 122 and Firefox 131.
const iteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
if (!iteratorPrototype.toArray) {
  iteratorPrototype.toArray = function () {
    return Array.from(this);
  };
}

// Regular expressions have no flag v before Safari 17 and Chrome 112. The bundle calls RegExp with and without `new`.
if (!understands("", "v")) {
  window.RegExp = new Proxy(RegExp, {
    construct: withoutFlagV,
    apply: (Original, _this, patternAndFlags) => withoutFlagV(Original, patternAndFlags),
  });
}

// No script can add these. Each is the last that one of the browsers got, of all that the bundle and our styles need.
const hasLookbehind = understands("(?<=a)", ""); // Safari 16.4
const hasColourMix = CSS.supports("color", "color-mix(in srgb, red, blue)"); // Chrome 111
const hasParentSelector = CSS.supports("selector(:has(a))"); // Firefox 121
document.documentElement.toggleAttribute("data-supported", hasLookbehind && hasColourMix && hasParentSelector);
