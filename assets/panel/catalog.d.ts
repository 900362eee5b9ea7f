// The server writes catalog.js, in Earshot's current language. English has no phrases.
declare const catalog: { language: string; phrases?: Record<string, string> };
export default catalog;
