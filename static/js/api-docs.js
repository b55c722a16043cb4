// Swagger UI's options. drf-spectacular's script reads them, by the name in the Django settings.
const viewerSettings = {
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  // A photo would be shown from a blob: address, which the content security policy refuses.
  responseInterceptor(response) {
    if (response.headers["content-type"]?.startsWith("image/")) {
      response.headers["content-disposition"] = 'attachment; filename="photo.jpg"';
    }
    return response;
  },
};

document.documentElement.classList.toggle("dark-mode", matchMedia("(prefers-color-scheme: dark)").matches);
