// Tells the article how tall this page is. The snippet in use-chart.js sizes the iframe to it.
new ResizeObserver(() => {
  const height = Math.ceil(document.documentElement.getBoundingClientRect().height);
  parent.postMessage({ schoolpeersHeight: height }, "*");
}).observe(document.documentElement);
