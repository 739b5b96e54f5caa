// Hands the user a file.

const TYPES: Record<string, string> = {
  ".csv": "text/csv",
  ".json": "application/json",
  ".md": "text/markdown",
  ".glb": "model/gltf-binary",
  ".bvh": "application/octet-stream",
};

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveFile(name: string, content: BlobPart): void {
  download(name, new Blob([content], { type: TYPES[name.slice(name.lastIndexOf("."))] ?? "text/plain" }));
}
